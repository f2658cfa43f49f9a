import * as v from "valibot";
import { ADVICE, ANY_SCAR, CHANGE, episodesWith, INVOCATIONS, SUMMARY, TEXT, TEXTS } from "../record-schemas.ts";

let flatScar: v.GenericSchema | undefined;
let oldScar: v.GenericSchema | undefined;

export function isFlatScar(fields: unknown): boolean {
  flatScar ??= v.object({
    ...ANY_SCAR,
    ...SUMMARY.entries,
    patch: TEXT,
    change: v.nullish(CHANGE),
    local_to: v.nullish(TEXT),
  });
  return v.is(flatScar, fields);
}

export function isScarOfFormat2(fields: unknown): boolean {
  oldScar ??= v.object({
    ...ANY_SCAR,
    ...episodesWith(
      { change: v.nullish(INVOCATIONS), rewrite: v.nullish(v.object({ from: TEXTS, to: TEXTS })) },
      {
        flag: { fields: { flag: TEXT } },
        launcher: { fields: { from: TEXT, to: TEXT } },
        replacement: { fields: { dropped: TEXTS, added: TEXTS } },
      },
    ),
    advice: ADVICE,
  });
  return v.is(oldScar, fields);
}
