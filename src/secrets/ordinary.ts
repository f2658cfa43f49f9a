/** Terms of the trade that hold a number: `ed25519`, `OAuth2`, `K8s`, `v2beta1`. */
const NUMBERED_TERM =
  /(?:sha|md|aes|rsa|[ehr]s|ed|pkcs|utf|base|oauth|auth|http|tls|ipv|u?int|float|python|py|node|amd|arm|aarch|win|sqlite|v|alpha|beta|rc)\d{1,5}|x509|x86|x64|e2e|ec2|s3|k8s|i18n|a11y/gi;
const PIECE = /[A-Za-z\d]+/g;
const RUN = /[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g;
const UNSPEAKABLE = /[b-df-hj-np-tv-xz]{7}|^[^aeiouy\d]{6}[a-z]{4}/;
const PATH_FROM_A_KNOWN_PLACE = /^(?:\.{1,2}\/|~\/|\/[a-z_.]+\/|\/Users\/|[a-z+]+:\/\/)/;
const FILE_OR_HOST = /^[\w@*./:-]+\.[a-z][a-z\d]{0,5}(?:::?[\w:.-]+)?$|^[\w@*.-]+(?:\/[\w@*.:-]*)+$/;
const TIME = /^\d{4}-\d\d-\d\d[T\d:.+Z-]*$/;
const TEST_NAME = /^\^?(?:test_[a-z]{2}|Test[A-Z][A-Za-z]{3})/;
/** As in `Winter!day`. A pattern's `^` or `\!`, and a format's `%s`, follow no letter. */
const PASSWORD_SYMBOL = /^[\w!#%@&*^~-]*[A-Za-z][!#%^](?![sd]\b)[\w!#%@&*^~-]*$/;
const WORD_AND_NUMBER = /^[A-Za-z]{3,}[_@.*-]\d{3,}\W?$/;
/** Ports, years and counts are shorter than a one-time code. */
const SHORTEST_CODE = 6;

/** Its words and numbers, where a term counts as a word. */
function runsIn(piece: string): string[] {
  return piece.replace(NUMBERED_TERM, (term, at) => (startsWord(piece, at) ? "Term" : term)).match(RUN) ?? [];
}

function startsWord(piece: string, at: number): boolean {
  return at === 0 || /[a-z][A-Z]/.test(piece.slice(at - 1, at + 1));
}

function isNumber(run: string): boolean {
  return /\d/.test(run);
}

/** Letters that make no words, in one case or in a case that keeps changing. */
function isJumble(runs: string[]): boolean {
  const scraps = runs.filter((run) => run.length <= 2 && !isNumber(run)).length;
  return runs.some((run) => UNSPEAKABLE.test(run)) || (scraps >= 4 && scraps * 2 > runs.length);
}

function isOrdinaryPiece(piece: string): boolean {
  if (piece.length < SHORTEST_CODE) return true;
  const runs = runsIn(piece);
  return !runs.some(isNumber) && !isJumble(runs);
}

/** Each piece of `x7-Lq9z` is short, but two of them mix letters and digits. */
function isMixed(piece: string): boolean {
  const runs = runsIn(piece);
  return runs.length > 1 && runs.some(isNumber);
}

/** `Zq7vLm2x` and `Gr33nTea`, but no name such as `Phase2Runner`, and no hash. */
function isGeneratedPiece(piece: string): boolean {
  if (piece.length < 8 || /^[\da-f]+$|^[\dA-FTZ]+$/.test(piece)) return false;
  const runs = runsIn(piece);
  const inner = runs.slice(1, -1).filter(isNumber).length;
  const splitsWord = /[A-Z]/.test(piece) && runs.some((run, at) => isNumber(run) && /^[a-z]/.test(runs[at + 1] ?? ""));
  return inner >= 2 || splitsWord || (isJumble(runs) && piece.length >= 12);
}

/** Whether a value can hardly be anything but a password or a key, wherever it stands. */
export function looksGenerated(value: string): boolean {
  if (PATH_FROM_A_KNOWN_PLACE.test(value) || TEST_NAME.test(value)) return false;
  return (value.match(PIECE) ?? []).some(isGeneratedPiece);
}

/** Whether a value is plainly a path, a host, a version, a small number or made of ordinary words. */
export function isOrdinary(value: string): boolean {
  if (PATH_FROM_A_KNOWN_PLACE.test(value) || TEST_NAME.test(value) || TIME.test(value)) return true;
  if (FILE_OR_HOST.test(value)) return !looksGenerated(value);
  if (PASSWORD_SYMBOL.test(value) || WORD_AND_NUMBER.test(value)) return false;
  const pieces = value.match(PIECE) ?? [];
  return pieces.every(isOrdinaryPiece) && pieces.filter(isMixed).length < 2;
}
