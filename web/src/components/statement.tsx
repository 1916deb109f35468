import type {JSX} from 'preact';
import {useLayoutEffect, useRef, useState} from 'preact/hooks';

import type {Place, Problem, Sample, Statement} from '../api/types';
import {preference, setPreference} from '../state/preferences';
import {problemParts, route} from '../state/router';
import {Output} from './layout';

declare const katex: {render(formula: string, into: Element, options: object): void} | undefined;

/** A statement's file need not name its language. */
const languageOf = ({language, html}: Statement): string => language || (/\bthe\b/i.test(html) ? 'en' : '');

function nameOf(statement: Statement): string {
  const code = languageOf(statement);
  try {
    return new Intl.DisplayNames([code], {type: 'language'}).of(code) ?? code;
  } catch {
    return code || 'Default';
  }
}

/** A preview has no problem yet, and so no attachments. */
interface Text {
  html: string;
  problem?: Problem;
  place?: Place;
  language?: string;
}

/** The HTML comes from Markdown with raw HTML turned off, so only its links need checking. */
function nodesOf({html, problem, place}: Text): Node[] {
  const {title = '', attachments = {}} = problem ?? {};
  const {body} = new DOMParser().parseFromString(html, 'text/html');
  for (const node of body.querySelectorAll('a, img')) {
    const attribute = node.matches('a') ? 'href' : 'src';
    const target = node.getAttribute(attribute) ?? '';
    const name = Object.keys(attachments).find((each) => encodeURI(each) === target);
    if (name && place) node.setAttribute(attribute, `api/v1/${route([...problemParts(place), 'attachment'], {name})}`);
    else if (!/^(https?:|data:image\/)/i.test(target)) node.removeAttribute(attribute);
  }
  const first = body.firstElementChild;
  if (first?.matches('h1, h2') && title.toLowerCase().includes(first.textContent.trim().toLowerCase())) first.remove();
  for (const heading of body.querySelectorAll('h1')) heading.setAttribute('aria-level', '2');
  for (const block of body.querySelectorAll('pre')) block.tabIndex = 0;
  return [...body.childNodes];
}

function SampleView({sample}: {sample: Sample}): JSX.Element {
  if (sample.interaction) return <Output title={`${sample.name}: your program reads < and writes >`} text={sample.interaction} />;
  return (
    <div class="example">
      <Output title={`${sample.name}: input`} text={sample.input} />
      <Output title="Output" text={sample.answer} />
      {sample.attachments?.map(({title, text}) => (
        <Output title={title} text={text} />
      ))}
    </div>
  );
}

export function StatementText(text: Text): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    holder.current?.replaceChildren(...nodesOf(text));
    for (const formula of holder.current?.querySelectorAll('x-equation') ?? []) {
      if (typeof katex !== 'undefined')
        katex.render(formula.textContent, formula, {
          output: 'mathml',
          throwOnError: false,
          displayMode: formula.hasAttribute('type'),
        });
    }
  }, [text.html, JSON.stringify(text.problem?.attachments)]);
  return <div class="statement" ref={holder} lang={text.language || undefined} />;
}

export function StatementView({problem, place}: {problem: Problem; place: Place}): JSX.Element {
  const [wanted, setWanted] = useState(preference('statement') ?? navigator.language.split('-')[0]);
  const {statements} = problem;
  const statement = statements.find((each) => languageOf(each) === wanted) ?? statements[0];
  const choose = (language: string): void => {
    setPreference('statement', language);
    setWanted(language);
  };
  return (
    <section aria-label="Statement">
      {statements.length > 1 && (
        <div class="tabs">
          {statements.map((each) => (
            <button aria-pressed={each === statement} onClick={() => choose(languageOf(each))}>
              {nameOf(each)}
            </button>
          ))}
        </div>
      )}
      {!statement && <p class="faint">This problem has no statement here.</p>}
      <StatementText html={statement?.html ?? ''} problem={problem} place={place} language={statement && languageOf(statement)} />
      {problem.samples.slice(statement?.samples_shown ?? 0).map((sample) => (
        <SampleView sample={sample} />
      ))}
    </section>
  );
}
