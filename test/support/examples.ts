/** The example that was published with the draw of Cyber Stadium. */
export const published = {
  word: 55372938631957857473204343793143656372836156694608278752362314866043812083413n,
  roster: [..."ABCDEFGHIJ"],
  indices: [4, 2, 2, 4, 2, 1, 2, 1, 0],
  classic: ["DA", "GF", "BH", "JI", "CE"].map((pair) => [...pair]),
  uniform: ["DC", "IA", "FB", "GJ", "EH"].map((pair) => [...pair]),
};
