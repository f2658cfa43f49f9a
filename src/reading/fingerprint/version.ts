/**
 * Raise this whenever the same output would get another fingerprint: a change to cleaning, to the choice of a
 * line, or to its normal form. Scars stored under an older version are then re-keyed from their evidence.
 */
export const READER_VERSION = 4;
