import { useLocation } from 'preact-iso';

/** Whether the address asks for the debug panel, and how to change that. */
export function useDebugFlag(): [boolean, (on: boolean) => void] {
  const { path, query, route } = useLocation();
  const { debug, ...rest } = query;
  function set(on: boolean): void {
    const search = [new URLSearchParams(rest).toString(), on && 'debug'].filter(Boolean).join('&');
    route(search ? `${path}?${search}` : path, true);
  }
  return [debug !== undefined, set];
}
