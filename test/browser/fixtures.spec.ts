import { expect, test } from './fixtures';

test('an error or a policy violation in anyone’s page is noticed', async ({
  newPerson,
  pageErrors,
}) => {
  const page = await newPerson();
  await page.route('/faulty', (route) =>
    route.fulfill({
      contentType: 'text/html',
      headers: { 'Content-Security-Policy': "img-src 'none'" },
      body: '<script>throw new Error("broken")</script><img src="/picture.png">',
    }),
  );
  await page.goto('/faulty');
  await expect.poll(() => pageErrors.join()).toMatch(/broken.*img-src|img-src.*broken/s);
  await page.close();
  pageErrors.length = 0;
});

test('the site comes back at the same address after a restart', async ({ request, server }) => {
  await server.stop();
  await expect(request.get('/')).rejects.toThrow('ECONNREFUSED');
  await server.start();
  await expect(await request.get('/rules/ringo')).toBeOK();
});
