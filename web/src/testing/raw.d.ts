/** In tests, a file that is imported with this suffix is its text. */
declare module "*?raw" {
  const text: string;
  export default text;
}
