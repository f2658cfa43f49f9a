import { afterEach, describe, expect, test } from "bun:test";
import { clearDesks, Desk, INSTALLED } from "./desk.ts";

afterEach(clearDesks);

const SERVICE = "#!/bin/sh\ntouch ../generated.h; echo serving; exec sleep 30\n";

/** A desk with a failure open, which another session has met. */
function failing(shell) {
  const desk = new Desk(shell);
  desk.write("Makefile", "all:\n\t@test -e ../generated.h || { echo 'error: cannot read tariffs' >&2; exit 1; }\n");
  desk.write("../bin/shopdb", "#!/bin/sh\ntouch $HOME/../generated.h\n");
  for (const path of ["../bin/shopd", "serve.sh"]) desk.write(path, SERVICE);
  desk.fails("borg run -- make");
  desk.env.BORG_SESSION_ID = "second";
  return desk;
}

function rerun(desk) {
  desk.ok("touch ../generated.h; BORG_SESSION_ID=first borg run -- make");
  return desk.steps();
}

/** A shell does not wait for its reports. */
async function until(holds) {
  for (let tries = 0; tries < 200 && !holds(); tries++) await Bun.sleep(50);
  expect(holds()).toBe(true);
}

const told = (desk, text) => () =>
  desk.sh(`cat ${desk.store}/journal/* ${desk.store}/open/*-running/*`).out.includes(text);

/** Types lines, and keeps the shell open until `meanwhile` is done. */
async function whileOpen(desk, lines, meanwhile) {
  const typing = desk.type([...lines, "sh -c 'until [ -e ../over ]; do sleep 0.05; done'"]);
  await meanwhile().finally(() => desk.write("../over", ""));
  await typing;
}

describe.each(INSTALLED)("%s", (shell) => {
  test("a step counts for a failure in another terminal, as soon as it has ended", async () => {
    const desk = failing(shell);
    await whileOpen(desk, ["shopdb start"], async () => {
      await until(told(desk, '"outcome":"pass"'));
      expect(rerun(desk)).toEqual([["shopdb start"]]);
    });
  });

  test("so does one that is wrapped", async () => {
    const desk = failing(shell);
    await desk.type(["sh gen.sh"]);
    expect(rerun(desk)).toEqual([["sh gen.sh"]]);
  });

  test.each(["shopd", "sh ../serve.sh"])("%s counts while it still runs, and `fix` does not start it", async (line) => {
    const desk = failing(shell);
    desk.write(
      line === "shopd" ? "../bin/shopd" : "../serve.sh",
      "#!/bin/sh\nuntil [ -e ../over ]; do sleep 0.05; done\n",
    );
    await whileOpen(desk, [line], async () => {
      await until(told(desk, '"service":true'));
      expect(rerun(desk)).toEqual([[line]]);
    });
    desk.fails("rm ../generated.h; borg run -- make");
    expect(desk.sh("borg fix --yes").err).toContain(`\`${line}\` keeps running, so start it in another terminal`);
  });

  test("a service in the background counts", async () => {
    const desk = failing(shell);
    const job = shell === "fish" ? "$last_pid" : "$!";
    await desk.type(["shopd &", ["serving", "make\n"], `kill ${job}`, "wait"]);
    expect(desk.steps()).toEqual([["shopd"]]);
  });

  test("a service that was stopped is no step", async () => {
    const desk = failing(shell);
    await whileOpen(desk, ["shopd", ["serving", "\x03"], "mkdir ../elsewhere"], async () => {
      await until(told(desk, "mkdir"));
      expect(rerun(desk)).toEqual([["mkdir ../elsewhere"]]);
    });
  });

  test("work in another repository, or on a private line, is no step and is not written down", async () => {
    const desk = failing(shell);
    desk.ok("git init -q ../other; git init -q inner");
    const lines = [
      "cd ../other",
      "shopdb unlisted",
      "cd ../shop/inner",
      "shopdb unlisted",
      "cd ..",
      " shopdb unlisted",
    ];
    await desk.type([...lines, "mkdir ../last"]);
    await until(told(desk, "mkdir"));
    expect(desk.stored()).not.toContain("unlisted");
  });

  test("nothing is written down once the failure is over", async () => {
    const desk = failing(shell);
    rerun(desk);
    expect(desk.exists(`${desk.store}/open-roots`)).toBe(false);
    await desk.type(["shopdb unlisted", "make"]);
    expect(desk.stored()).not.toContain("unlisted");
  });
});

test("a step in an agent's session does not count for another's failure", () => {
  const desk = failing("bash");
  desk.ok("borg run -- shopdb start");
  expect(rerun(desk)).toEqual([]);
});

test("a service whose terminal is gone is no step", async () => {
  const desk = failing("bash");
  desk.write("../bin/shopd", "#!/bin/sh\nuntil [ -e ../over ]; do sleep 0.05; done; kill -KILL $PPID\n");
  const typing = desk.type(["shopd"]).catch(() => "killed");
  await until(told(desk, '"service":true'));
  desk.write("../over", "");
  expect([await typing, rerun(desk)]).toEqual(["killed", []]);
});

test("a script is no service to the runs within it", async () => {
  const desk = failing("bash");
  desk.write("../bin/all.sh", "#!/bin/sh\necho starting; sleep 1; touch ../generated.h; borg run -- make\n");
  await desk.type(["sh ../bin/all.sh"]);
  expect(desk.steps()).toEqual([]);
});

test("beside an edit, a program in another terminal is named only if the error points to it", async () => {
  for (const [line, steps] of [
    ["shopd", []],
    ["shopd serve", []],
    ["shopd tariffs", ["shopd tariffs"]],
  ]) {
    const desk = failing("bash");
    desk.write("../bin/shopd", "#!/bin/sh\nuntil [ -e ../over ]; do sleep 0.05; done\n");
    await whileOpen(desk, [line], async () => {
      await until(told(desk, '"service":true'));
      desk.write("rates.py", "rate = 1\n");
      expect(rerun(desk)).toEqual([steps]);
    });
  }
});

test("a service that took a while to start is still the cure", async () => {
  const desk = failing("bash");
  desk.write("../bin/shopd", "#!/bin/sh\nuntil [ -e ../over ]; do sleep 0.05; done\n");
  await whileOpen(desk, ["shopd"], async () => {
    await until(told(desk, '"service":true'));
    desk.fails("borg run -- make");
    expect(rerun(desk)).toEqual([["shopd"]]);
  });
});
