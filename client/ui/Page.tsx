import { createContext, type ComponentChildren, type FunctionComponent, type VNode } from 'preact';
import { useContext, useEffect } from 'preact/hooks';
import { SITE_NAME } from 'virtual:tavolo/site';
import { Button } from './Button';
import { chooseLanguage, language, LANGUAGES } from './language';
import { LANGUAGE_NAMES, SettingsButton } from './Settings';
import { text } from './text';

export function useTitle(title?: string): void {
  function show(): void {
    // A site of one game has that game's name.
    document.title = title?.endsWith(SITE_NAME)
      ? title
      : [title, SITE_NAME].filter(Boolean).join(' · ');
  }
  if (import.meta.env.PRERENDER) show();
  useEffect(show, [title]);
}

function Frame({ isHome, children }: { isHome?: boolean; children: ComponentChildren }): VNode {
  return (
    <div class="page">
      <header class="site-header row">
        <a class="brand" href={isHome ? undefined : '/'}>
          <img src="/icon.svg" width={32} height={32} alt="" />
          <span class="truncate">{SITE_NAME}</span>
        </a>
        {LANGUAGES.filter((other) => other !== language.value).map((other) => (
          <Button
            look="quiet"
            label={LANGUAGE_NAMES[other]}
            lang={other}
            onClick={() => chooseLanguage(other)}
          />
        ))}
        <SettingsButton />
      </header>
      <main>{children}</main>
    </div>
  );
}

/** Every page but a match. Only the home page has no title. */
export function Page({ title, children }: { title?: string; children: ComponentChildren }): VNode {
  useTitle(title);
  return <Frame isHome={!title}>{children}</Frame>;
}

/** The game that the address names, which a page can show while it waits. */
export const PageSubject = createContext<{ title: string; Picture: FunctionComponent } | undefined>(
  undefined,
);

export function Loading({ children }: { children?: ComponentChildren }): VNode {
  return (
    <div class="loading" role="status">
      {children}
      <p>{text().loading}</p>
    </div>
  );
}

/** Stands in for a page that waits for something. */
export function LoadingPage({ heading }: { heading?: string }): VNode {
  const game = useContext(PageSubject);
  const title = heading ?? game?.title;
  return (
    <Frame>
      <Loading>
        {game && <game.Picture />}
        {title && <h1>{title}</h1>}
      </Loading>
    </Frame>
  );
}

interface NoticeProps {
  title: string;
  detail: string;
  offerReload?: boolean;
  /** A button for what to do instead. */
  children?: ComponentChildren;
}

/** A page that only says why there is nothing else to show. */
export function Notice({ title, detail, offerReload, children }: NoticeProps): VNode {
  return (
    <Page title={title}>
      <div class="notice card stack">
        <h1>{title}</h1>
        <p class="soft">{detail}</p>
        <div class="row">
          {offerReload && (
            <Button look="primary" label={text().reload} onClick={() => location.reload()} />
          )}
          {children}
          <Button look={!offerReload && !children && 'primary'} label={text().home} href="/" />
        </div>
      </div>
    </Page>
  );
}

export function NotFound(): VNode {
  return <Notice title={text().notFound} detail={text().notFoundWhy} />;
}
