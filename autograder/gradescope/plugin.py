"""The way in from `otter run`, which ignores the zip's scripts but loads a plugin.

otter imports this module from inside the submission's folder, and that folder may be on the
import path. So until it has been emptied, use only modules that otter has loaded already.
"""

import shutil
import subprocess
import sys
from pathlib import Path

# Without one notebook at the top, otter refuses a submission of several files.
PLACEHOLDER = "autograder-placeholder.ipynb"
UPLOAD = "upload"
OUTCOME = "results/outcome.json"


class Plugin:
    def __init__(self, notebook: str, metadata: object, config: object) -> None:
        self.folder = Path(notebook).parent

    def before_grading(self, config: object) -> None:
        root = self.folder.parent
        _take_submission(self.folder, root / UPLOAD)
        # The zip's own engine grades, so the score is Gradescope's whichever kit is installed.
        command = [sys.executable, str(root / "source" / "run_otter.py"), "--otter-run"]
        run = subprocess.run(command, cwd=root, capture_output=True, text=True, errors="replace")

        import msgspec

        from autograder.errors import GraderFault
        from autograder.gradescope.otter_adapter import answer_in_place_of_kernel
        from autograder.gradescope.outcome import Outcome
        from autograder.text import printable

        if run.returncode:
            raise GraderFault(f"The grader failed, and gave no score:\n{printable(run.stderr)}")
        answer_in_place_of_kernel(msgspec.json.decode((root / OUTCOME).read_bytes(), type=Outcome))


def _take_submission(folder: Path, destination: Path) -> None:
    """Drop what otter added and move the rest out: otter would unpickle a .OTTER_LOG."""
    shutil.rmtree(folder / "tests")
    (folder / PLACEHOLDER).unlink()
    if not (folder / "__init__.py").stat().st_size:
        (folder / "__init__.py").unlink()
    destination.mkdir()
    for path in list(folder.iterdir()):
        path.rename(destination / path.name)
