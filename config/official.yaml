# The genome-wide official releases of GDSC and CCLE.
# These downloads have not been tried: the URLs are as public code gives them, and no checksums are known.
# The reader is tested on excerpts of the files. If a URL has moved, put the file's path in its place.
name: official
datasets:
  gdsc1: &gdsc
    expression: https://www.cancerrxgene.org/gdsc1000/GDSC1000_WebResources/Data/preprocessed/Cell_line_RMA_proc_basalExp.txt.zip
    response: https://cog.sanger.ac.uk/cancerrxgene/GDSC_release8.5/GDSC1_fitted_dose_response_27Oct23.xlsx
    measure: AUC
    methods: [mean, tissue_mean, kernel_ridge, multitask_kernel]
  gdsc2:
    <<: *gdsc
    response: https://cog.sanger.ac.uk/cancerrxgene/GDSC_release8.5/GDSC2_fitted_dose_response_27Oct23.xlsx
  ccle:
    expression: https://data.broadinstitute.org/ccle_legacy_data/mRNA_expression/CCLE_Expression_Entrez_2012-09-29.gct
    response: https://data.broadinstitute.org/ccle_legacy_data/pharmacological_profiling/CCLE_NP24.2009_Drug_data_2015.02.24.csv
    measure: ActArea
    methods: [mean, kernel_ridge, rf, multitask_kernel]

  # DepMap has no fixed URLs. Download these two files from its portal to use RNA-seq in place of the arrays:
  # expression: OmicsExpressionProteinCodingGenesTPMLogp1.csv
  # samples: Model.csv
