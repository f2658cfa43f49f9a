import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { occasionsOf, overlap } from "../../learning/advice/sharing.ts";
import { partsOfKind } from "../../learning/fix/part.ts";
import type { Scar } from "../../learning/records.ts";
import { paths } from "../../store/layout.ts";
import { isNews } from "../../store/once.ts";
import { Draft } from "../../store/sharing/draft.ts";
import { autoSharedPhrase, sharePhrase } from "../../views/sharing.ts";
import type { DiskContext } from "../disk-context.ts";
import { changeSharedFile } from "./file.ts";
import { hasRemote, isOnBranch } from "./git.ts";
import { type Offer, offerOf } from "./offer.ts";
import { revise } from "./revise.ts";
import { isWithdrawn, notePublished } from "./share.ts";

/** The offer of a scar's fix, if colleagues could use it, lack it and have not withdrawn it. */
function newsIn(scar: Scar, context: DiskContext): Offer | undefined {
  const offer = offerOf(scar, context);
  const { fix } = offer;
  const theirs = context.shared.scar({ fp: scar.fp, normal: scar.error_line })?.episodes ?? [];
  if (!fix || theirs.some((other) => overlap(fix, other))) return undefined;
  return isWithdrawn(new Draft(context.shared, scar.fp), scar) ? undefined : offer;
}

/** Nobody reads the line before it is written, so it holds no source and nothing that came near a secret. */
function autoShare(scar: Scar, context: DiskContext): boolean {
  const { settings, shared, store } = context;
  const name = occasionsOf(scar).shared;
  if (!settings.autoShare || !existsSync(dirname(shared.path)) || existsSync(paths.said(store, name))) return false;
  const offer = newsIn(scar, context);
  if (!offer?.fix || offer.isMasked || partsOfKind(offer.fix.parts, "edit").length > 0 || !isOnBranch(context))
    return false;
  notePublished([changeSharedFile(context, (draft) => revise(draft, offer, context), scar.fp)], context);
  // If the user throws the change away, that is an answer.
  for (const each of Object.values(occasionsOf(scar))) isNews(store, each);
  return true;
}

export function shareUnasked(proven: Scar[], context: DiskContext, maySuggest: () => boolean): string {
  const { store } = context;
  const shared = proven.filter((scar) => autoShare(scar, context));
  if (shared.length > 0) return autoSharedPhrase(shared);
  const unsaid = proven.filter((scar) => !existsSync(paths.said(store, occasionsOf(scar).suggested)));
  if (unsaid.length === 0 || !maySuggest() || !hasRemote(context)) return "";
  const news = unsaid.filter((scar) => newsIn(scar, context) && isNews(store, occasionsOf(scar).suggested));
  return news.length > 0 ? sharePhrase(news) : "";
}
