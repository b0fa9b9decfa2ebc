// The push services that the site will call. A subscriber names its own endpoint, so without a list
// anybody could make the Worker post to any address.

export interface PushEnv {
  /** Origins that replace the known services, separated by commas. `*.` stands for subdomains. */
  TAVOLO_PUSH_SERVICES?: string;
}

const KNOWN_SERVICES = [
  'https://fcm.googleapis.com', // Chrome, and most browsers built on it
  'https://jmt17.google.com', // Chromium, and Chrome's early channels
  'https://updates.push.services.mozilla.com', // Firefox
  'https://*.push.apple.com', // Safari
  'https://*.notify.windows.com', // Edge
];

export function allowsEndpoint({ TAVOLO_PUSH_SERVICES }: PushEnv, endpoint: string): boolean {
  const { origin, username, password } = new URL(endpoint);
  if (username || password) return false;
  const services = TAVOLO_PUSH_SERVICES?.toLowerCase().match(/[^\s,]+/g) ?? KNOWN_SERVICES;
  return services.some((service) => {
    const [start, domain] = service.replace(/\/$/, '').split('*.');
    return domain ? origin.startsWith(start) && origin.endsWith(`.${domain}`) : origin === start;
  });
}
