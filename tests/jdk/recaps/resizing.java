class Recap {
// RECAP
}
