import Quill from 'quill';
import 'quill/dist/quill.snow.css';

const quill = new Quill('#root', { theme: 'snow' });
quill.setText('Old words\nMore of them');
window.state = () => quill.getContents().ops;
