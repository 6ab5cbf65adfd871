import flatpickr from 'flatpickr';
import 'flatpickr/dist/flatpickr.css';

document.querySelector('#root').innerHTML =
  '<label>Arrive <input id=arrive></label> <label>Leave <input id=leave></label>';
const pickers = [flatpickr('#arrive', { defaultDate: '2030-03-10' }), flatpickr('#leave', { allowInput: true })];
window.state = () =>
  pickers.map((picker) => picker.selectedDates.map((date) => picker.formatDate(date, 'Y-m-d')).join());
