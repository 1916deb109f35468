int position(int x, const int* seq, int length) {
  int low = 0;
  while (low < length) {
    int middle = (low + length) / 2;
    if (seq[middle] < x) low = middle + 1;
    else length = middle;
  }
  return low;
}
