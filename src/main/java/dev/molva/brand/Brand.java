package dev.molva.brand;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of the catalogue, as the YAML file spells it. */
record Brand(
    @Nullable String id,
    @Nullable String name,
    @Nullable String sector,
    @Nullable List<String> aliases,
    @Nullable List<String> except,
    @Nullable List<String> accounts) {}
