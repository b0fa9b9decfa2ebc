export function puzzles(_args: string[]): void {}
