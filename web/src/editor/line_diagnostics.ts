// Shows diagnostics below their lines in the editor. They move along as the text is edited.
import {StateEffect, StateField} from '@codemirror/state';
import {Decoration, type DecorationSet, EditorView, WidgetType} from '@codemirror/view';

import type {Diagnostic} from './diagnostics';

class DiagnosticWidget extends WidgetType {
  constructor(private readonly diagnostic: Diagnostic) {
    super();
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('div'), {
      className: `remark ${this.diagnostic.severity}`,
      textContent: this.diagnostic.message,
    });
  }
}

export const setDiagnostics = StateEffect.define<Diagnostic[]>();

export const lineDiagnostics = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, {effects, changes, newDoc}) {
    const diagnostics = effects.find((effect) => effect.is(setDiagnostics))?.value as Diagnostic[] | undefined;
    if (!diagnostics) return shown.map(changes);
    return Decoration.set(
      diagnostics.flatMap((diagnostic) => {
        const line = newDoc.line(Math.min(Math.max(diagnostic.line, 1), newDoc.lines));
        return [
          Decoration.line({class: 'marked'}).range(line.from),
          Decoration.widget({widget: new DiagnosticWidget(diagnostic), block: true, side: 1}).range(line.to),
        ];
      }),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});
