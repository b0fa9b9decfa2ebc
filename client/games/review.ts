export interface ReviewView<G> {
  G?: G;
}
