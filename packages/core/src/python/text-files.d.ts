/** The build and the tests load a Python file as its text. */
declare module '*.py' {
  const text: string;
  export default text;
}
