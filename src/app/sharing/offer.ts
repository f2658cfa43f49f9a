import { fixOf } from "../../learning/advice/advice.ts";
import type { Fix } from "../../learning/fix/fix.ts";
import { partsOfKind } from "../../learning/fix/part.ts";
import { goneFrom, needsOf } from "../../learning/recall/guide/needs.ts";
import type { Listed, Protocol, Scar } from "../../learning/records.ts";
import { MASK, recordMask } from "../../secrets/mask.ts";
import { concluded } from "../../store/sharing/outgoing.ts";
import { personAt, withoutPerson, withoutRoot } from "../../store/sharing/person.ts";
import { withTexts } from "../../store/texts.ts";
import type { DiskContext } from "../disk-context.ts";
import { ignoredAmong, isFiltered } from "./git.ts";
import { whyOnlyHere, whyProtocolOnlyHere } from "./only-here.ts";

/** `make[1]: *** No rule` and `Makefile:3: *** missing separator` have no mask in them. */
const STARS_OF_MAKE = /(?:make(?:\[\d+\])?|:\d+): \*\*\* /g;

/** What the user has to add to the shared file about one record, with nothing of theirs in it. */
export interface Offer {
  /** A scar has its own note here, and no episodes. */
  record: Listed;
  fix?: Fix;
  /** Why its fix is left out. */
  onlyHere?: string;
  /** A secret, a home folder or the user's name was taken out. */
  isMasked: boolean;
}

function cleaned(given: Omit<Offer, "isMasked">, source: Listed, context: DiskContext): Offer {
  const { onlyHere, ...fields } = given;
  const person = personAt(context.workspace.root);
  const [mask, own] = [context.mask(), recordMask(source)];
  const rooted = withoutRoot(fields, person);
  const masked = withoutPerson(withTexts(rooted, (text) => mask(own(text))) as typeof fields, person);
  const text = JSON.stringify(masked);
  const isMasked = text !== JSON.stringify(rooted) || text.replace(STARS_OF_MAKE, "").includes(MASK);
  return { ...masked, ...(onlyHere && { onlyHere }), isMasked };
}

/** The filter that enciphers a file may be newer than its patch. */
function withoutFiltered(fix: Fix, context: DiskContext): Fix {
  const paths = partsOfKind(fix.parts, "edit").map(({ path }) => path);
  if (!paths.some((path) => isFiltered(context, path))) return fix;
  const parts = fix.parts.map((part) =>
    part.kind === "edit" ? { ...part, patch: "", gap: "withheld" as const } : part,
  );
  return { ...fix, parts };
}

/** What a fix seems to need and a fresh clone lacks, so that `share --check` does not miss it. */
function unseenOf(fix: Fix, { unseen = [] }: Scar, context: DiskContext): string[] {
  return [...new Set([...goneFrom(unseen, context.workspace), ...ignoredAmong(context, needsOf(fix))])];
}

function scarOffer(scar: Scar, context: DiskContext): Offer {
  // A colleague's fix is theirs to share and to withdraw.
  const best = fixOf(scar);
  const own = scar.origin === "shared" && best?.foreign && !scar.correction ? undefined : best;
  const onlyHere = own && whyOnlyHere(own, scar, context);
  const fix = own?.parts.length && !onlyHere ? withoutFiltered(concluded(own), context) : undefined;
  const { correction: _correction, unseen: _unseen, ...rest } = scar;
  const unseen = fix ? unseenOf(fix, scar, context) : [];
  const record = { ...rest, episodes: [], earlier: [], advice: [], ...(unseen.length > 0 && { unseen }) };
  return cleaned({ record, ...(fix && { fix }), ...(onlyHere && { onlyHere }) }, scar, context);
}

function protocolOffer(record: Protocol, context: DiskContext): Offer {
  const onlyHere = whyProtocolOnlyHere(record, context);
  return cleaned({ record, ...(onlyHere && { onlyHere }) }, record, context);
}

export function offerOf(record: Listed, context: DiskContext): Offer {
  return record.kind === "scar" ? scarOffer(record, context) : protocolOffer(record, context);
}
