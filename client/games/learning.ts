export interface Learning<G> {
  G?: G;
}
