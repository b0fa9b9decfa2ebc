export { NotFound as LearnPage } from '../../ui/Page';
