// Hands the features to the layers below them, which cannot name them.
#pragma once

// Call it before the first screen is opened.
void features_register(void);
