export async function build(_args: string[]): Promise<void> {}
