/** For an index that the program itself made. */
export function at<Item>(list: ArrayLike<Item>, index: number): Item {
  return list[index] as Item;
}

/** 0 to `length` - 1. */
export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
