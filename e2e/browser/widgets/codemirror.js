import { basicSetup, EditorView } from 'codemirror';

const doc = Array.from({ length: 500 }, (_, line) => `old(${line});`).join('\n');
const height = EditorView.theme({ '&': { height: '300px' } });
const view = new EditorView({ doc, extensions: [basicSetup, height], parent: document.querySelector('#root') });
window.state = () => view.state.doc.toString();
