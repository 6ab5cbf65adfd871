import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';

ModuleRegistry.registerModules([AllCommunityModule]);
const root = document.querySelector('#root');
root.style.height = '500px';
const rowData = Array.from({ length: 400 }, (_, index) => ({ part: `Part ${index}`, stock: `${1000 + index}` }));
createGrid(root, { rowData, columnDefs: [{ field: 'part' }, { field: 'stock', editable: true }] });
window.state = () => rowData;
