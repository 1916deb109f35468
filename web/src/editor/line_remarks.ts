// Shows marks below their lines in the editor. They move along as the text is edited.
import {StateEffect, StateField} from '@codemirror/state';
import {Decoration, type DecorationSet, EditorView, WidgetType} from '@codemirror/view';

import type {Mark} from './marks';

class Remark extends WidgetType {
  constructor(private readonly mark: Mark) {
    super();
  }

  toDOM(): HTMLElement {
    return Object.assign(document.createElement('div'), {className: `remark ${this.mark.severity}`, textContent: this.mark.message});
  }
}

export const setMarks = StateEffect.define<Mark[]>();

export const lineRemarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, {effects, changes, newDoc}) {
    const marks = effects.find((effect) => effect.is(setMarks))?.value as Mark[] | undefined;
    if (!marks) return shown.map(changes);
    return Decoration.set(marks.flatMap((mark) => {
      const line = newDoc.line(Math.min(Math.max(mark.line, 1), newDoc.lines));
      return [Decoration.line({class: 'marked'}).range(line.from), Decoration.widget({widget: new Remark(mark), block: true, side: 1}).range(line.to)];
    }), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});
