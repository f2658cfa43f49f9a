const HEADER = 9;
const MOST_BYTES = 2 ** 31;
const GROWTH = 1024 * 1024;

function hashOf(bytes: Uint8Array, start: number, end: number): number {
  let hash = 0x811c9dc5;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
  return hash ^ (hash >>> 15);
}

/**
 * Counts keys, and keeps one small mark for each. A log may name a new action on every line, and a `Map` of a million
 * keys takes several times the memory of their bytes, so these lie end to end: count, length, mark, key.
 */
export class Counter {
  private readonly memory = new ArrayBuffer(0, { maxByteLength: MOST_BYTES });
  private readonly bytes = new Uint8Array(this.memory);
  private readonly view = new DataView(this.memory);
  private readonly encoder = new TextEncoder();
  private readonly decoder = new TextDecoder();
  /** An open-addressed table of places. None is 0. */
  private slots = new Uint32Array(1024);
  private size = 0;
  private end = 1;

  /** Counts a key, and returns the place that stands for it. */
  add(key: string): number {
    // The key is written as if it were new, and is overwritten by the next if it is not.
    const room = this.end + HEADER + 3 * key.length;
    if (room > this.memory.byteLength) this.memory.resize(room + GROWTH);
    const { written } = this.encoder.encodeInto(key, this.bytes.subarray(this.end + HEADER, room));
    this.bytes.fill(0, this.end, this.end + HEADER);
    this.view.setUint32(this.end + 4, written);
    const slot = this.slotFor(this.end);
    const place = this.slots[slot] || this.end;
    this.view.setUint32(place, this.view.getUint32(place) + 1);
    if (place !== this.end) return place;
    this.slots[slot] = place;
    this.end = this.endOf(place);
    if (++this.size * 2 > this.slots.length) this.spread();
    return place;
  }

  /** 0 until it is set. */
  markAt(place: number): number {
    return this.view.getUint8(place + 8);
  }

  setMark(place: number, mark: number): void {
    this.view.setUint8(place + 8, mark);
  }

  countAt(place: number): number {
    return this.view.getUint32(place);
  }

  keyAt(place: number): string {
    return this.decoder.decode(this.bytes.slice(place + HEADER, this.endOf(place)));
  }

  /** The places of the keys that were counted so often, the oldest first. */
  *atLeast(least: number): Generator<number> {
    for (let place = 1; place < this.end; place = this.endOf(place)) if (this.countAt(place) >= least) yield place;
  }

  /** Orders two keys by their bytes, after the first `skipped`. */
  compare(a: number, b: number, skipped = 0): number {
    const lengthA = this.endOf(a) - a;
    const lengthB = this.endOf(b) - b;
    for (let at = HEADER + skipped; at < lengthA && at < lengthB; at++) {
      const difference = (this.bytes[a + at] as number) - (this.bytes[b + at] as number);
      if (difference !== 0) return difference;
    }
    return lengthA - lengthB;
  }

  private endOf(place: number): number {
    return place + HEADER + this.view.getUint32(place + 4);
  }

  /** The slot that holds the key at this place, or else a free one. */
  private slotFor(place: number): number {
    const last = this.slots.length - 1;
    for (let slot = hashOf(this.bytes, place + HEADER, this.endOf(place)) & last; ; slot = (slot + 1) & last) {
      const other = this.slots[slot];
      if (!other || this.compare(other, place) === 0) return slot;
    }
  }

  private spread(): void {
    this.slots = new Uint32Array(this.slots.length * 2);
    for (let place = 1; place < this.end; place = this.endOf(place)) this.slots[this.slotFor(place)] = place;
  }
}
