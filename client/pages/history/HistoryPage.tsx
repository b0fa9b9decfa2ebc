export { NotFound as HistoryPage } from '../../ui/Page';
