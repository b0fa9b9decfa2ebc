import type { VNode } from 'preact';
import { ringoOptions } from '../options';
import { spoken } from '../text/spoken';
import { EXERCISES, type Topic } from './exercises';
import { RuleLesson } from './RuleLesson';
import { referenceText } from './text';
import './rules.css';

export function Rules(): VNode {
  const words = referenceText();
  return (
    <>
      {(Object.keys(EXERCISES) as Topic[]).map((topic) => (
        <RuleLesson key={topic} topic={topic} />
      ))}
      <section class="ringo-reference">
        <h2>{words.balance}</h2>
        {words.balanceText.map((paragraph) => (
          <p key={paragraph}>{paragraph}</p>
        ))}
      </section>
      <section class="ringo-reference">
        <h2>{words.rulings}</h2>
        <p>{words.rulingsLead}</p>
        <ul>
          {words.rulingList.map((ruling) => (
            <li key={ruling}>{ruling}</li>
          ))}
        </ul>
      </section>
      <section class="ringo-reference">
        <h2>{words.options}</h2>
        <ul>
          {ringoOptions().map(({ field, label, help }) => (
            <li key={field}>
              <strong>{label}.</strong> {help}
            </li>
          ))}
        </ul>
      </section>
      <section class="ringo-reference">
        <h2>{words.notation}</h2>
        <p>{words.notationText}</p>
      </section>
      <section class="ringo-reference">
        <h2>{words.keyboard}</h2>
        <p>{spoken().keys}</p>
      </section>
    </>
  );
}
