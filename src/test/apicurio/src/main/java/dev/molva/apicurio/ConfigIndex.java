package dev.molva.apicurio;

import io.apicurio.common.apps.config.DynamicConfigPropertyList;
import java.util.ArrayList;
import javax.enterprise.inject.Produces;
import javax.inject.Singleton;

/** Tells Apicurio that none of its settings can change while it runs. */
@Singleton
public class ConfigIndex {
  @Produces
  @Singleton
  DynamicConfigPropertyList properties() {
    return new DynamicConfigPropertyList(new ArrayList<>());
  }
}
