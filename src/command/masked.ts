import { MASK, type Mask } from "../secrets/mask.ts";
import { cut } from "../support/printable.ts";
import type { Job, Setting } from "./job.ts";

/** A longer command is not worth keeping whole, and is never run again by borg. */
const COMMAND_LIMIT = 4000;
const WORDS_LIMIT = 200;

function maskedSetting(setting: Setting, mask: Mask): Setting {
  const text = mask(`${setting.name}=${setting.text}`).slice(setting.name.length + 1);
  return text === setting.text ? setting : { ...setting, value: MASK, text };
}

/** The job as it may be stored. */
export function maskedJob(job: Job, mask: Mask): Job {
  const [prefix, text] = [job.prefix && mask(job.prefix), mask(job.text)];
  const clean = prefix === job.prefix && text === job.text;

  /** A secret that only the words around it give away is masked in the text, and must go here too. */
  function word(value: string): string {
    const [, name = "", given = value] = /^(-[^=]*=)(.*)$/s.exec(value) ?? [];
    const hidden = !clean && (job.prefix + job.text).includes(given) && !(prefix + text).includes(given);
    const masked = clean ? value : mask(value);
    return cut(hidden && masked === value ? name + MASK : masked, COMMAND_LIMIT);
  }
  const words = (values: string[]): string[] => values.slice(0, WORDS_LIMIT).map(word);

  const { beside: _beside, ...own } = job;
  return {
    ...own,
    text: cut(text, COMMAND_LIMIT),
    prefix: cut(prefix, COMMAND_LIMIT),
    shape: clean ? job.shape : mask(job.shape),
    launcher: word(job.launcher),
    script: word(job.script),
    chdir: word(job.chdir),
    cd: "",
    ...(job.missedCd ? { missedCd: mask(job.missedCd) } : {}),
    settings: job.settings.map((setting) => maskedSetting(setting, mask)),
    flags: words(job.flags),
    filters: words(job.filters),
    forcing: words(job.forcing),
    selection: words(job.selection),
    operands: words(job.operands),
  };
}
