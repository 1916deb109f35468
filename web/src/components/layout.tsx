import type {ComponentChildren, JSX} from 'preact';
import {useEffect} from 'preact/hooks';

import {messageOf} from '../api/client';
import type {Resource} from '../api/resource';

export interface Children {
  children?: ComponentChildren;
}

export const Faint = ({children}: Children): JSX.Element => <span class="faint">{children}</span>;

export const Person = ({id, name, href}: {id: string; name: string; href?: string}): JSX.Element => (
  <span class="person">
    {href ? <a href={href}>{name || id}</a> : name || id}
    {name && name !== id && <Faint> {id}</Faint>}
  </span>
);

/** The page's heading and title. `trail` has the links above it, each as its text and its address. */
export function Heading({title, trail = [], children}: Children & {title: string; trail?: [string, string][]}): JSX.Element {
  useEffect(() => {
    document.title = `${title} · grader`;
  }, [title]);
  return (
    <header class="heading">
      {trail.length > 0 && (
        <nav aria-label="Breadcrumb">
          {trail.map(([text, href]) => (
            <a href={href}>{text}</a>
          ))}
        </nav>
      )}
      <h1>{title}</h1>
      {children && <div class="facts">{children}</div>}
    </header>
  );
}

export const Section = ({title, children}: Children & {title: ComponentChildren}): JSX.Element => (
  <section>
    <h2>{title}</h2>
    {children}
  </section>
);

export const Figures = ({items}: {items: ([ComponentChildren, string] | false)[]}): JSX.Element => (
  <div class="figures">
    {items.map(
      (item) =>
        item && (
          <div class="figure">
            <b>{item[0]}</b>
            <Faint>{item[1]}</Faint>
          </div>
        ),
    )}
  </div>
);

/** It can scroll, so the keyboard must reach it. */
export const Output = ({title, text}: {title?: string; text: string}): JSX.Element => (
  <div class="output">
    {title && <Faint>{title}</Faint>}
    <pre tabIndex={0}>{text.replace(/\n$/, '') || <Faint>nothing</Faint>}</pre>
  </div>
);

export const Warning = ({children}: Children): JSX.Element => <p class="danger lines">{children}</p>;

/** Stands for what has not come, or was refused. With `page` it stands for a whole view. */
export function Pending({of, page}: {of: Resource<unknown>[]; page?: boolean}): JSX.Element {
  const error = of.find((resource) => resource.error)?.error;
  if (!error)
    return (
      <p class="faint" aria-busy="true">
        Loading…
      </p>
    );
  return (
    <>
      {page && <Heading title={error.status === 404 ? 'Not found' : 'Not for this account'} trail={[['Home', '#/']]} />}
      <p role="alert">{messageOf(error)}.</p>
    </>
  );
}
