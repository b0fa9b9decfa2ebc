const START = '.AAAAAAA/......../......../......../.D.D.D.D 0 a';
const NEUTRAL = 'A......./A......./.A...D../AD.....A/.......D 0 a';

/** How many sequences of 1 to 6 legal moves start from each setup, draws aside. */
export const MOVE_COUNTS = [
  { name: 'the start', setup: { position: START }, counts: [9, 108, 1260, 13860, 180696, 2030468] },
  {
    name: 'an attacker in the castle',
    setup: { position: '......../..A...../A....A../AD.A..D./.D..AD.. 1 d' },
    counts: [11, 180, 1944, 30548, 336288, 5086714],
  },
  {
    name: 'a fight around the neutral zone',
    setup: { position: '...A..../......../.AD...../DA.....A/AD....DA 0 a' },
    counts: [11, 115, 1349, 13374, 160051, 1615523],
  },
  {
    name: 'an ending',
    setup: { position: '......../......../......../..A...../.DAD.... 1 d' },
    counts: [6, 30, 157, 736, 3612, 15553],
  },
  { name: 'six rings', setup: { rings: 6 }, counts: [9, 108, 1260, 13860, 180708, 2031580] },
  {
    name: 'a crowded neutral zone',
    setup: { position: NEUTRAL },
    counts: [11, 103, 1172, 10830, 125408, 1135875],
  },
  {
    name: 'neutralLimit',
    setup: { position: NEUTRAL, neutralLimit: true },
    counts: [10, 93, 1035, 9565, 107739, 979799],
  },
  {
    name: 'neutralLeap',
    setup: { position: NEUTRAL, neutralLeap: true },
    counts: [11, 105, 1199, 11466, 133604, 1257619],
  },
  {
    name: 'neutralLimit and neutralLeap',
    setup: { position: NEUTRAL, neutralLimit: true, neutralLeap: true },
    counts: [10, 95, 1059, 10107, 114637, 1081952],
  },
];
