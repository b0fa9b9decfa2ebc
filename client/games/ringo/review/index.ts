export const reviewView = {};
