import type { Pack } from "./pack.ts";

export const python: Pack = {
  sources:
    ".py .pyi .pyx pyproject.toml setup.cfg pytest.ini tox.ini mypy.ini ruff.toml requirements.txt requirements-dev.txt .python-version",
  routines: () => [
    {
      commands: "uv sync, poetry install, pipenv install, pipenv sync, pdm install, pdm sync",
      words: "--dev --all-extras --all-groups --frozen --locked --no-root -q --quiet",
      installs: true,
    },
    {
      commands: "pip install, pip3 install, python -m pip install, python3 -m pip install, uv pip install",
      words: "-r requirements.txt requirements-dev.txt requirements-test.txt dev-requirements.txt -e . .[* -q --quiet",
      installs: true,
      needs: "VIRTUAL_ENV CONDA_PREFIX",
    },
  ],
  trailers: [
    // pytest
    "ImportError while importing test",
    "ImportError while loading conftest",
    "during collection",
    "stopping after",
    { has: "collected ", line: /^(?:collecting \.+ )?collected \d+ item/ },
    // unittest
    "Failed to import test module",
    "FAILED (failures",
    "FAILED (errors",
    // pip
    "subprocess-exited-with-error",
    "did not run successfully",
    "metadata-generation-failed",
    "Encountered error while generating",
    "Failed building wheel",
    "Could not build wheels",
    "ERROR: InvocationError",
  ],
  remedies: () => [
    {
      error: /No module named|ImportError|PackageNotFound|fixture '|command not found|unrecognized arguments/,
      fix: /\b(?:pip3?|pipx|poetry|pipenv|pdm|conda|mamba|micromamba|uv) (?:\S+ )*?(?:install|sync|add)\b/,
    },
    {
      error: /No module named|command not found/,
      fix: /^PYTHONPATH=|^VIRTUAL_ENV=|venv\/bin|\b(?:uv|poetry|pipenv|pdm|hatch) run\b/,
    },
    { error: /Unicode(?:En|De)codeError/, fix: /^(?:LANG|LC_\w+|PYTHONIOENCODING|PYTHONUTF8)=/ },
    { error: /externally.managed/, fix: /\bvenv\b/ },
    { error: /lock.?file|poetry\.lock|uv\.lock/i, fix: /\b(?:uv|poetry|pipenv|pdm) lock\b/ },
  ],
  lockfiles: ["uv.lock", "poetry.lock", "Pipfile.lock", "pdm.lock"],
};
