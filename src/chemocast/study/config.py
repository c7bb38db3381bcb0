"""Check a config against the schema and the method registry, and fill in its defaults."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from difflib import get_close_matches
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml
from jsonschema import Draft202012Validator, ValidationError, validators
from jsonschema.exceptions import best_match

from chemocast.data.reader.options import Options
from chemocast.data.sources import PUBLIC_SETS
from chemocast.errors import InputError
from chemocast.evaluation.protocols import READINGS
from chemocast.evaluation.registry import METHODS, STEPS
from chemocast.fingerprint import ROOT

# JSON Schema lets 5.0 pass for an integer, which a count of folds or trees cannot be.
_Validator = validators.extend(
    Draft202012Validator,
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int),
)


def bundled(name: str) -> dict[str, Any]:
    """One of the configs that come with chemocast."""
    return dict(yaml.safe_load((ROOT / "config" / f"{name}.yaml").read_text("utf-8")))


def schema() -> dict[str, Any]:
    """The config's schema, completed with the names and settings that the code defines."""
    whole: dict[str, Any] = yaml.safe_load((ROOT / "workflow/schemas/config.schema.yaml").read_text())
    settable = {**STEPS, **{name: method.settings for name, method in METHODS.items()}}
    parts = whole["$defs"]
    parts["method"]["enum"], parts["reading"]["enum"] = list(METHODS), list(READINGS)
    parts["source"]["enum"] = ["example", *PUBLIC_SETS]
    parts["settings"]["properties"] = {
        name: {"type": "object", "additionalProperties": False, "properties": dict(keys)}
        for name, keys in settable.items()
    }
    return whole


def checked(config: Mapping[str, Any]) -> dict[str, Any]:
    """A copy of `config` with its defaults. Without `datasets` it is laid over the example's."""
    config = _text_keys(config)
    if "datasets" not in config:
        config = {**bundled("config"), **config}
    whole = schema()
    _lower_choices(config, _Validator(whole).iter_errors(config))
    error = best_match(_Validator(whole).iter_errors(config))
    if error is not None:
        raise InputError(_explain(error))
    parts = whole["$defs"]
    _fill(config, whole)
    for name, dataset in config["datasets"].items():
        _fill(dataset, parts["dataset"])
        _fill(dataset["split"], parts["split"])
        _check_dataset(f"datasets.{name}", dataset)
    return config


def _check_dataset(where: str, dataset: dict[str, Any]) -> None:
    for place, data in [(where, dataset), *([(f"{where}.test", dataset["test"])] if "test" in dataset else [])]:
        if {"source", "expression", "response"} & data.keys() not in ({"source"}, {"expression", "response"}):
            raise InputError(f"config: {place} needs either `source`, or both `expression` and `response`")
        for key in sorted(data.keys() & {"samples", *asdict(Options())}) if "source" in data else ():
            raise InputError(f"config: {place}.{key} describes your own files, so it cannot go with `source`")
        if "size" in data and data.get("source") != "example":
            raise InputError(f"config: {place}.size belongs only to the source `example`")
    if ("test" in dataset) != (dataset["split"]["kind"] == "across_studies"):
        raise InputError(f"config: {where}.test and split.kind `across_studies` need each other")
    for name, drug_set in dataset["drug_sets"].items():
        for method in set(drug_set.get("methods", ())) - set(dataset["methods"]):
            raise InputError(f"config: {where}.drug_sets.{name}.methods has {method}, which {where}.methods lacks")


def _lower_choices(config: Any, errors: Iterable[ValidationError]) -> None:
    """A choice may be written in any letter case, such as CMRF."""
    for error in list(errors):
        _lower_choices(config, error.context)
        choices: Any = error.validator_value
        if error.validator == "enum" and isinstance(error.instance, str) and error.instance.lower() in choices:
            *parents, key = error.absolute_path
            reduce(getitem, parents, config)[key] = error.instance.lower()


def _text_keys(value: Any) -> Any:
    """A deep copy in which a data set or drug set named 2024 has a name like any other."""
    if isinstance(value, Mapping):
        return {str(key): _text_keys(item) for key, item in value.items()}
    return str(value) if isinstance(value, Path) else copy.deepcopy(value)


def _fill(values: dict[str, Any], part: Mapping[str, Any]) -> None:
    for key, entry in part["properties"].items():
        if "default" in entry:
            values.setdefault(key, copy.deepcopy(entry["default"]))


def _explain(error: ValidationError) -> str:
    path = [str(step) for step in error.absolute_path if not isinstance(step, int)]
    rules: Any = error.schema
    given: Any = error.instance
    if error.validator == "additionalProperties":
        choices = list(rules["properties"])
        wrong = next(key for key in given if key not in choices)
        problem = f"unknown key {'.'.join([*path, wrong])}"
    elif error.validator == "enum":
        choices, wrong = rules["enum"], str(given)
        problem = f"{'.'.join(path)} cannot be {wrong!r}"
    else:
        return f"config: {'.'.join(path)}: {error.message}"
    near = get_close_matches(wrong, [str(choice) for choice in choices], n=1)
    return f"config: {problem}; " + (f"did you mean {near[0]}?" if near else f"the choices are {choices}")
