export const DATABASE_NAME = 'tavolo';

/** Tells without the database's code, which stays out of the home page's first load. */
export async function mayHaveGames(): Promise<boolean> {
  // Firefox before 126 cannot list databases.
  const databases = await indexedDB.databases?.();
  return databases?.some(({ name }) => name === DATABASE_NAME) ?? true;
}
