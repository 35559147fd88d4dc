// What wasm-bindgen makes of src/lib.rs, for the type checker.

export default function load(): Promise<unknown>;
export class Refusal { message: string; status: number }
export class Handler { constructor(firstId: number); answer(question: string, body: Uint8Array): string }
export class Seat { search(order: string, seed: number): void }
