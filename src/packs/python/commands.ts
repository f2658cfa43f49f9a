import type { Commands, Tool } from "../tool.ts";

const project = {
  manifests: "pyproject.toml setup.py setup.cfg pytest.ini tox.ini requirements.txt",
  reads: "PYTHON PYTEST_ DJANGO_ VIRTUAL_ENV CONDA_PREFIX",
};

const UV_VALUES =
  "--project --directory --package --no-extra --no-group --only-group --index --default-index -i " +
  "--index-url --extra-index-url -f --find-links --index-strategy --keyring-provider -P " +
  "--upgrade-package --resolution --prerelease --exclude-newer --reinstall-package --link-mode -C " +
  "--config-setting --cache-dir --config-file --color --python-platform --allow-insecure-host " +
  "-p --python -w --with --with-editable --with-requirements --group --extra --from --env-file";

const manager: Tool = {
  role: "package",
  manifests: "pyproject.toml Pipfile",
  climbs: true,
  reads: "UV_ POETRY_ PIP_ PYTHON",
  work: "-C= --directory= -P= --project= --python= --group= --extra= --with= --index-url= -r=",
  verbs: { tree: { role: "look" }, pip: { starts: "pip" } },
};

export const commands: Commands = {
  tools: {
    ty: {
      ...project,
      role: "lint",
      operands: "selection",
      verbs: {},
      work: "--python= --project=",
      filters: "--exclude= --ignore=",
      forcing: "--warn=",
      watch: "-W",
    },
    "pytest py.test": {
      ...project,
      role: "test",
      operands: "selection",
      work:
        "--pythonwarnings= --config-file= --hypothesis-profile= --hypothesis-seed= --numprocesses= " +
        "-c= -p= -o= -n= -W= --rootdir= --import-mode= --basetemp= --timeout= --ds= --dist= --asyncio-mode= --override-ini=",
      quiet:
        "--verbosity= --log-format= --log-cli-format= --log-file= --log-file-level= --log-disable= " +
        "-x -s -l -r= --tb= --maxfail= --exitfirst --lf --last-failed --ff --failed-first --nf --sw --stepwise --pdb " +
        "--showlocals --capture= --durations= --junitxml= --junit-xml= --no-header --no-summary --disable-warnings " +
        "--full-trace --log-cli-level= --show-capture= --cov-report= --cache-clear --assert=",
      filters:
        "--sw-skip --stepwise-skip --benchmark-skip --benchmark-only --testmon --picked " +
        "-k= -m= --deselect= --ignore= --ignore-glob= -o=python_* -o=testpaths* -o=norecursedirs* " +
        "--override-ini=python_* --override-ini=testpaths* --override-ini=norecursedirs*",
      forcing:
        "--doctest-ignore-import-errors --force-regen --inline-snapshot= --no-cov --cov-fail-under= --suppress-tests-failed-exit-code",
      idle: "--collect-only --co --fixtures --markers --setup-plan --setup-only --collectonly --fixtures-per-test --cache-show",
      watch: "-f --looponfail",
    },
    unittest: {
      ...project,
      role: "test",
      operands: "selection",
      verbs: { discover: { as: "" } },
      quiet: "-b -f -c --buffer --failfast --locals",
      filters: "-k= -p= -s=",
      work: "-t=",
    },
    "tox nox": {
      ...project,
      role: "test",
      operands: "selection",
      filters: "-e= -s= --session=",
      forcing: "--notest --install-only",
      idle: "-l --list",
    },
    "mypy pyright pylint flake8 black isort": {
      ...project,
      role: "lint",
      operands: "selection",
      filters:
        "--select= --ignore= --extend-ignore= --exclude= --extend-exclude= --disable= --disable-error-code= --errors-only",
      forcing: "--ignore-missing-imports --follow-imports=skip* --fail-under=",
    },
    ruff: {
      watch: "-w",
      quiet: "--output-format= -o= --output-file= --cache-dir=",
      work: "--config= --target-version= --extend-select= --extension=",
      ...project,
      role: "lint",
      operands: "selection",
      verbs: {},
      filters:
        "--per-file-ignores= --extend-per-file-ignores= " +
        "--select= --ignore= --extend-ignore= --exclude= --extend-exclude=",
      forcing: "--add-ignore -e --add-noqa --fix-only",
      idle: "--show-files --show-settings",
    },
    "pre-commit": {
      role: "lint",
      verbs: { install: { role: "generic" } },
      filters: "--files=",
      quiet: "-a --all-files",
    },
    "pip pip3": {
      role: "package",
      as: "pip",
      reads: "PIP_ PYTHON VIRTUAL_ENV CFLAGS LDFLAGS",
      work: "-c= -i= -t= --index-url= --extra-index-url= --no-binary= --only-binary= --timeout= --target=",
      quiet: "--progress-bar= --disable-pip-version-check",
      forcing: "--no-deps --break-system-packages --trusted-host= --ignore-requires-python",
      verbs: { "check freeze debug index hash": { role: "look" } },
    },
    uv: { ...manager, work: `-r= ${UV_VALUES.replaceAll(" ", "= ")}=` },
    "poetry pipenv pdm hatch conda mamba micromamba": manager,
  },
  launchers: [
    { words: "pyenv exec" },
    { words: "pixi run", values: "-e --environment --manifest-path" },
    ...["poetry run", "pipenv run", "pdm run", "hatch run", "pipx run"].map((words) => ({ words })),
    ...["uv run", "uvx", "uv tool run"].map((words) => ({ words, values: UV_VALUES })),
    ...["conda run", "mamba run", "micromamba run"].map((words) => ({ words, values: "-n -p --name --prefix" })),
    { words: "coverage run", values: "--source --rcfile" },
  ],
  interpreters: {
    "python pypy py": {
      inline: "-c",
      extension: ".py",
      work: "-W= -X=",
      forcing: "-O",
      idle: "-h -V",
      reads: "PYTHON DJANGO_ VIRTUAL_ENV",
      looks:
        "json.tool site sysconfig platform pydoc py_compile compileall tabnanny ast dis tokenize inspect timeit pdb",
    },
  },
  flagVariables: {
    PYTEST_ADDOPTS: "pytest",
  },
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
  lockfiles: ["uv.lock", "poetry.lock", "Pipfile.lock", "pdm.lock"],
  runners: "pytest tox nox mypy ruff uv poetry alembic",
  clients: {
    "pip pipx": { work: "install wheel" },
    "pipenv pdm": { work: "install sync lock" },
    "conda mamba micromamba": { work: "install create env:create env:update" },
  },
  commonWords: "python python3",
  prompts: "python python3 ipython",
  ownFolders: [".venv/bin/", "venv/bin/"],
  incidentalVariables:
    "VIRTUAL_ENV_PROMPT CONDA_PROMPT_MODIFIER CONDA_SHLVL PYTHONUNBUFFERED PYTHONFAULTHANDLER PYTHONVERBOSE " +
    "PYTEST_CURRENT_TEST",
  forcingVariables:
    "PYTHONOPTIMIZE PRE_COMMIT_ALLOW_NO_CONFIG PIP_NO_DEPS PIP_BREAK_SYSTEM_PACKAGES PIP_TRUSTED_HOST " +
    "PIP_IGNORE_REQUIRES_PYTHON",
  checkVariables: "PYTHONHTTPSVERIFY",
};
