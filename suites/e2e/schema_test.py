"""Holds docs/gputest.schema.json to the loader. Run from the repository root, with gputest on PATH."""

import json
import pathlib
import subprocess
import tempfile
import unittest

import jsonschema
import yaml

SCHEMA = json.loads(pathlib.Path("docs/gputest.schema.json").read_text())
VALIDATOR = jsonschema.Draft7Validator(SCHEMA)
STRANGER = "qqqqqqqqqqqq"


def load(document):
    """Returns what the loader says against a document: nothing, if it takes it."""
    with tempfile.TemporaryDirectory() as folder:
        pathlib.Path(folder, "gputest.yaml").write_text(json.dumps(document))
        done = subprocess.run(
            ["gputest", "list", "--device", "cpu"], cwd=folder, capture_output=True, text=True
        )
    return done.stderr


def mappings(schema, path, seen):
    """Yields the path and the keys of each mapping whose keys are fixed.

    The parts of a kernel suite nest without end, so each is entered only once.
    """
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        if name not in ("texts", "devices", "tools", "systems", "archs", *seen):
            if name.startswith("suite."):
                seen.add(name)
            target = SCHEMA["definitions"][name]
            yield from mappings(target["anyOf"][0] if name == "rules" else target, path, seen)
        return
    for choice in schema.get("anyOf", []):
        yield from mappings(choice, path, seen)
    if "properties" in schema:
        yield path, set(schema["properties"])
        for key, value in schema["properties"].items():
            yield from mappings(value, path + (key,), seen)
    elif isinstance(schema.get("additionalProperties"), dict):
        yield from mappings(schema["additionalProperties"], path + ("name",), seen)


class SchemaTest(unittest.TestCase):
    def test_every_mapping_has_the_loaders_keys(self):
        found = list(mappings(SCHEMA, (), set()))
        self.assertGreater(len(found), 100)
        for path, keys in found:
            document = {STRANGER: 1}
            for key in reversed(path):
                document = {key: document}
            with self.subTest(path=path):
                known = load(document).partition("expected one of: ")[2]
                self.assertEqual(set(known.strip().split(", ")), keys)

    def test_the_repositorys_files_fit(self):
        root = pathlib.Path()
        files = [*root.glob("[!.]*.yaml"), *root.glob("suites/*/*.yaml"), *root.glob("fixtures/**/*.yaml")]
        self.assertGreater(len(files), 20)
        for file in files:
            with self.subTest(file=file):
                VALIDATOR.validate(yaml.safe_load(file.read_text()))

    def test_both_judge_values_alike(self):
        good = [
            {"timeout": 30}, {"timeout": "1h30m"}, {"devices": ["CPU"]}, {"framework": "Check"},
            {"arch": ["sm_90a", 8.6]}, {"defines": {"N": 4}}, {"env": None}, {"x-note": [1]},
            {"sim": {"memory": "64MB", "budget": "1e9"}}, {"cases": {"match": "*", "skip": "no"}},
            {"framework": "GTest"}, {"build": "make"}, {"build": ["make", "all"]},
        ]
        bad = [
            {"timeout": "soon"}, {"timeout": 0}, {"devices": "gpu"}, {"retries": -1},
            {"framework": "nose"}, {"arch": "hopper"}, {"env": ["A"]}, {"share_gpu": "maybe"},
            {"cases": [{"skip": "no"}]}, {"sources": {"a": "b"}}, {"needs": "make"},
            {"cmake": ["."]}, {"cmake": {"serial": 2}}, {"build": {"cpu": "make"}},
        ]
        for keys in good + bad:
            document = {"targets": {"t": {"command": "true", **keys}}}
            with self.subTest(keys=keys):
                self.assertEqual(VALIDATOR.is_valid(document), keys in good)
                self.assertEqual(load(document) == "", keys in good)

    def test_both_judge_kernel_suites_alike(self):
        good = [
            {"sweep": {"n": ["edges", {"from": 1, "to": 9}]}, "exclude": [{"n": 1}, "n > 5"]},
            {"defines": {"TILE": [8, 16]}}, {"tolerance": "exact"},
            {"tolerance": {"half": {"ulp": 2}, "sim": {"rtol": 0, "equal_nan": True}}},
            {"reference": "f(y)"}, {"constants": {"c": {"type": "int", "fill": {"random": [0, 9]}}}},
        ]
        bad = [
            {"tolerance": 0.1}, {"tolerance": {"rtol": -1}}, {"sweep": {"n": {"upto": 9}}},
            {"reference": {"file": "f.c"}}, {"grid": {"x": 1}},
            {"buffers": {"b": {"type": "int", "count": 1, "fill": {"special": "big"}}}},
        ]
        output = {"type": "int", "count": 1, "expect": 0}
        suite = {"source": "k.cu", "grid": 1, "block": 1, "args": {"y": output}}
        for keys in good + bad:
            document = {"kernels": {"k": {**suite, **keys}}}
            with self.subTest(keys=keys):
                self.assertEqual(VALIDATOR.is_valid(document), keys in good)
                self.assertEqual("'k.cu' does not exist" in load(document), keys in good)


if __name__ == "__main__":
    unittest.main()
