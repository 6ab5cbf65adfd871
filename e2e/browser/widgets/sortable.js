import Sortable from 'sortablejs';

const listOf = (names) =>
  `<ul>${names.map((name) => `<li data-id=${name} style="padding:12px">${name}</li>`).join('')}</ul>`;
const root = document.querySelector('#root');
root.innerHTML = listOf(['Ant', 'Bee', 'Cat']) + listOf(['Oak', 'Elm', 'Fir']);
// The first list drags natively, and the second by pointer events.
const lists = [...root.children].map((list, index) =>
  Sortable.create(list, { animation: 150, forceFallback: index > 0 }),
);
window.state = () => lists.map((list) => list.toArray().join());
