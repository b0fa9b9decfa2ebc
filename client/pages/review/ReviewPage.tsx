export { NotFound as ReviewPage } from '../../ui/Page';
