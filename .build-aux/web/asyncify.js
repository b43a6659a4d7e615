// tui/web/fiber.c imports these from Asyncify, which fills them in only after emcc has looked for
// undefined names. They are named here so that it can go on refusing all others.
mergeInto(LibraryManager.library, { start_unwind: 0, stop_unwind: 0, start_rewind: 0, stop_rewind: 0 });
