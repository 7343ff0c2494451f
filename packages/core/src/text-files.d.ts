// The build and the tests load these files as their text.

declare module '*.py' {
  const text: string;
  export default text;
}

declare module '*.sh' {
  const text: string;
  export default text;
}

declare module '*.txt' {
  const text: string;
  export default text;
}
