// Version 1.5 has no types. Version 1.6 has, but needs Node-API 10 and crashes Node 20.
declare module 'fs-native-extensions' {
  /** Takes an exclusive lock on an open file. Returns false if the file is already locked. */
  export function tryLock(fd: number): boolean;
}
