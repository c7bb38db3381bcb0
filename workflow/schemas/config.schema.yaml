$schema: https://json-schema.org/draft/2020-12/schema
description: A chemocast study. config/README.md explains each key.
type: object
additionalProperties: false
required: [datasets]
properties:
  name: {type: string, minLength: 1}
  outdir: {type: [string, "null"]}
  downloads: {type: string, default: resources}
  mirror: {type: [string, "null"]}
  seed: {type: integer, minimum: 0, default: 0}
  folds_per_job:
    anyOf: [{type: integer, minimum: 1}, {enum: [auto]}]
    default: auto
  papers: {type: boolean, default: false}
  settings: {$ref: "#/$defs/settings", default: {}}
  datasets:
    type: object
    minProperties: 1
    additionalProperties: {$ref: "#/$defs/dataset"}

$defs:
  # The package fills these four from its registries.
  method: {}
  reading: {}
  source: {}
  settings: {type: object, additionalProperties: false}

  methods: {type: array, minItems: 1, uniqueItems: true, items: {$ref: "#/$defs/method"}}

  data:
    type: object
    additionalProperties: false
    properties: &data
      source: {$ref: "#/$defs/source"}
      size:
        type: object
        additionalProperties: false
        properties:
          samples: {type: integer, minimum: 10}
          genes: {type: integer, minimum: 10}
          drugs: {type: integer, minimum: 5}
      expression: {type: string}
      response: {type: string}
      samples: {type: string}
      measure: {type: string}
      sample_column: {type: string}
      drug_column: {type: string}
      tissue_column: {type: string}
      group_column: {type: string}
      expression_sheet: {type: string}
      response_sheet: {type: string}
      samples_sheet: {type: string}
      sensitive: {enum: [low, high]}
      expression_layout: {enum: [samples_in_rows, samples_in_columns]}
      response_layout: {enum: [samples_in_rows, samples_in_columns, long]}
      decimal: {enum: [point, comma]}
      scale: {enum: [log, linear]}

  dataset:
    type: object
    additionalProperties: false
    required: [methods]
    properties:
      <<: *data
      test: {$ref: "#/$defs/data"}
      methods: {$ref: "#/$defs/methods"}
      settings: {$ref: "#/$defs/settings", default: {}}
      split: {$ref: "#/$defs/split", default: {}}
      drug_sets:
        type: object
        minProperties: 1
        additionalProperties: {$ref: "#/$defs/drug_set"}
        default: {all: {}}
      readings: {type: array, uniqueItems: true, items: {$ref: "#/$defs/reading"}, default: []}
      subsamples: {type: integer, minimum: 0, default: 0}
      supplement: {type: boolean, default: false}

  split:
    type: object
    additionalProperties: false
    properties:
      kind:
        enum: [k_fold, leave_one_out, hold_out, by_tissue, by_group, across_studies]
        default: k_fold
      folds: {type: integer, minimum: 2, default: 5}
      repeats: {type: integer, minimum: 1, default: 1}
      test_share: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1, default: 0.3}

  drug_set:
    type: object
    additionalProperties: false
    properties:
      drugs: {type: array, minItems: 1, uniqueItems: true, items: {type: [string, integer]}}
      complete: {type: boolean}
      methods: {$ref: "#/$defs/methods"}
