"""The examples of docs/python.md, run in order as one program."""

import re
import sys
from pathlib import Path

PAGE = Path(__file__).resolve().parents[2] / "docs/python.md"
EXAMPLES = re.findall(r"^```python ?(\S*)\n(.*?)^```", PAGE.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def test_the_examples_run(run):
    program = [code for file, code in EXAMPLES if not file]
    assert len(program) >= 8
    Path("examples.py").write_text("\n".join(program))
    run(sys.executable, "examples.py")


def test_the_engine_of_three_lines_complies(run):
    Path("mine.py").write_text(dict(EXAMPLES)["mine.py"])
    run("dragonfish-match", "compliance python mine.py")
