import { expect, test } from "bun:test";
import { scriptJobs } from "../../src/command/script.ts";
import { canBeStep } from "../../src/command/step.ts";

const lines = (rows) => rows.flatMap((row) => row.split(", "));

test.each(
  lines([
    "npm config get registry, pip config list, docker image ls, conda env list, go mod graph, git submodule status",
    "dpkg -l git, rpm -qa, pacman -Qi git, apt-cache policy git, tar -tzf a.tgz, tar tf a.tar, unzip -l a.zip",
    "md5sum app.py, getent passwd root, nproc, locale, ulimit -a, ulimit -n, umask, systemctl is-active db",
    "gcc -dumpversion, gcc -v, java -version, npm -v, docker -v, rustc -vV, docker compose config, git clean -nd",
    "python3 -m json.tool, python3 -m site, python3 -m py_compile app.py, node --check a.js, bash -n a.sh",
  ]),
)("`%s` only looks", (line) => expect(scriptJobs(line).some(canBeStep)).toBe(false));

test.each(
  lines([
    "npm config set registry x, npm install info, pip install tree, go mod tidy, docker volume create logs",
    "dpkg -i a.deb, rpm -Uvh a.rpm, pacman -Syu, tar -xzf a.tgz, tar xf a.tar, unzip a.zip, git clean -fdx",
    "ulimit -n 4096, ulimit -s unlimited, umask 022, mkdir logs, touch status, rm -rf node_modules",
    "python3 -m venv .venv, gcc -c a.c, ninja -v, ./setup.sh -v, npm ci -v",
  ]),
)("`%s` can be a step", (line) => expect(scriptJobs(line).every(canBeStep)).toBe(true));
