# Marks the airlines in the us-airline-tweets corpus, so that the model meets English mentions.
brands:
  - {id: United, aliases: ["@united"]}
  - {id: US Airways, aliases: [US Airways, US Air]}
  - {id: American, aliases: ["@AmericanAir", American Airlines]}
  - {id: Southwest, aliases: [Southwest, Southwest Airlines]}
  # The corpus files JetBlue's tweets under Delta.
  - {id: Delta, aliases: [JetBlue]}
  - {id: Virgin America, aliases: [Virgin America]}
  - {id: other, aliases: [Delta]}
