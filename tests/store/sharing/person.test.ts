import { expect, test } from "bun:test";
import { withoutPerson } from "../../../src/store/sharing/person.ts";
import { JOB, Repository } from "../../world.ts";
import { colleague, FILE } from "./team.ts";

const person = { root: "/home/mark/shop", home: "/home/mark", names: ["mark"] };

test.each([
  ["/home/mark/.cargo/bin/fd", "$HOME/.cargo/bin/fd"],
  ["cat '/home/mark/my notes'", `cat ''"$HOME"'/my notes'`],
  ["ls /Users/other/x /home/linuxbrew/.linuxbrew", "ls $HOME/x /home/linuxbrew/.linuxbrew"],
  ["cc -I/srv/mark/include", "cc -I/srv/${USER}/include"],
  ['X="$HOME"/mark.db make', 'X="$HOME"/${USER}.db make'],
  ["ssh mark@db.example.com", "ssh ${USER}@db.example.com"],
  ["psql postgres://mark@10.0.0.5/shop", "psql postgres://${USER}@10.0.0.5/shop"],
  ["git clone git@example.com:mark/lib", "git clone git@example.com:${USER}/lib"],
])("the user is taken out of %s", (cmd, shared) => expect(withoutPerson({ cmd }, person)).toEqual({ cmd: shared }));

test.each([
  "pytest -m mark",
  "./mark.sh src/mark/x.py",
  'X="$PWD"/mark make',
  "npm i mark@1.2.3 mark@latest",
  "ls /opt/bookmarks",
])("the user's name is only a word in %s", (cmd) => expect(withoutPerson({ cmd }, person)).toEqual({ cmd }));

test.each([
  ["the user's name as a word", () => "unknown mark in the table"],
  ["the user's address", ({ env }) => `${env.USER}@db refused the connection`],
  ["a folder named after the user", ({ env }) => `/var/cache/${env.USER}: no such directory`],
  ["a folder of the clone", ({ cwd }) => `${cwd}/build/out: no such directory`],
])("an error with %s is known again by a colleague", (_, errorOf) => {
  const mark = new Repository();
  mark.env.USER = "mark";
  mark.state(errorOf(mark));
  mark.ok(`${JOB}; ${JOB} --seed; borg share --all`);
  mark.commit();
  expect(mark.read(FILE)).not.toMatch(new RegExp(`/mark|mark@|${mark.root}`));
  const bob = colleague(mark, "bob");
  bob.state(errorOf(bob));
  expect(bob.fails()).toContain("`./job.sh --seed` passed");
});
