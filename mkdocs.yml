site_name: Weave
site_description: Measure whether a memory makes an agent's work better.
strict: true
use_directory_urls: false
theme:
  name: readthedocs
  # It would fetch its script from a CDN.
  highlightjs: false
  navigation_depth: 2
extra_css: [style.css]
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

nav:
  - index.md
  - Guide:
      - guide/first-result.md
      - guide/method.md
      - guide/your-memory.md
      - guide/your-history.md
      - guide/study.md
      - guide/results.md
      - guide/extending.md
  - Topics:
      - topics/installing.md
      - topics/sandboxes.md
      - topics/models.md
      - topics/agents.md
      - topics/large-studies.md
      - topics/run-folders.md
      - topics/memories.md
      - topics/memory-protocol.md
      - topics/scoring.md
      - topics/explaining.md
      - topics/statistics.md
      - topics/built-in-suites.md
      - topics/suites.md
      - topics/importing.md
      - topics/benchmarks.md
  - Reference:
      - Commands: reference/commands.md
      - Settings: reference/settings.md
      - Python API: reference/python.md
      - Built-in plug-ins: reference/plug-ins.md
      - Result tables: reference/results.md
      - Suite format: reference/suite-format.md
  - The project:
      - measurements.md
      - architecture.md
      - contributing.md
