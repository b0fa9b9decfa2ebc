export default {
  fetch: (request, env) => env.ASSETS.fetch(request),
} satisfies ExportedHandler<{ ASSETS: Fetcher }>;
