# The manual as a site. `make docs` runs scripts/site, which fills docs_dir with what other tools
# generate, and hooks.py adds the pages. Every page keeps its path in the repository.
site_name: wayfield
docs_dir: ../build/site-source
site_dir: ../build/site
use_directory_urls: false
hooks: [hooks.py]

strict: true
validation:
  absolute_links: warn
  anchors: warn
  omitted_files: warn
  unrecognized_links: warn
not_in_nav: |
  /api/js/
  /files/

theme:
  name: material
  font: false # Web fonts would come from the network.
  favicon: playground/favicon.svg
  logo: playground/favicon.svg
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
    - toc.follow
  palette:
    - media: "(prefers-color-scheme: light)"
      primary: black
    - media: "(prefers-color-scheme: dark)"
      primary: black
      scheme: slate

markdown_extensions:
  - admonition
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
      # The same anchors as on GitHub.
      slugify: !!python/object/apply:pymdownx.slugs.slugify { kwds: { case: lower } }

plugins:
  - search:
      # Splits names such as Grid::set_cost and wayfield.Grid.set_cost into their parts.
      separator: '[\s\-,:()\[\]"`/]+|\.(?!\d)'
  - mkdocstrings:
      handlers:
        python:
          paths: [../python]
          options:
            allow_inspection: false # It reads the source, so the package need not be built.
            docstring_section_style: list
            extensions: [griffe_sphinx] # Reads the comments that start with #:.
            filters: ["!^_"]
            inherited_members: true
            line_length: 80
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_signature_annotations: true
            show_source: false
            signature_crossrefs: true

# hooks.py adds a page that is not listed here to the end of its folder's section.
nav:
  - Home:
      - README.md
      - docs/installing.md
      - docs/glossary.md
      - docs/performance.md
      - docs/promises.md
      - CHANGELOG.md
  - Tutorials:
      - docs/tutorials/first-route.md
      - docs/tutorials/games.md
      - docs/tutorials/unity-godot.md
      - docs/tutorials/browser-game.md
      - docs/tutorials/python-arrays.md
      - docs/tutorials/robots.md
      - docs/tutorials/terrain.md
      - docs/tutorials/research.md
  - Reference:
      - docs/reference/combinations.md
      - Interfaces:
          - docs/reference/command.md
          - docs/reference/cpp.md
          - docs/reference/c.md
          - docs/reference/csharp.md
          - docs/reference/javascript.md
          - docs/reference/python.md
          - docs/reference/windows.md
          - docs/reference/qgis.md
          - docs/reference/playground.md
          - docs/reference/playground-sharing.md
      - Maps:
          - docs/reference/maps.md
          - docs/reference/text-files.md
          - docs/reference/tiled.md
          - docs/reference/ros.md
          - docs/reference/shapes.md
          - docs/reference/volumes.md
          - docs/reference/volume-files.md
          - docs/reference/floors.md
      - Movement:
          - docs/reference/rules.md
          - docs/reference/turns.md
          - docs/reference/any-angle.md
          - docs/reference/vehicles.md
      - Answers:
          - docs/reference/fields.md
          - docs/reference/visits.md
          - docs/reference/corridors.md
          - docs/reference/pictures.md
          - docs/reference/indexes.md
          - docs/reference/frame-budgets.md
      - Many agents:
          - docs/reference/time.md
          - docs/reference/fleets.md
          - docs/reference/pass-order.md
          - docs/reference/endless-fleets.md
      - GIS:
          - docs/reference/rasters.md
          - docs/reference/raster-windows.md
          - docs/reference/layers.md
          - docs/reference/places.md
          - docs/reference/gis-output.md
          - docs/reference/python-gis.md
          - docs/reference/large-rasters.md
  - API:
      - Python: api/python.md
      - JavaScript: api/js/wayfield.md
      - JavaScript, full entry: api/js/wayfield/full.md
      - C++: api/cpp/index.html
      - C: api/c/index.html
  - How it works:
      - Methods:
          - docs/how-it-works/searches.md
          - docs/how-it-works/jump-methods.md
          - docs/how-it-works/index-methods.md
          - docs/how-it-works/any-angle-methods.md
          - docs/how-it-works/volume-methods.md
          - docs/how-it-works/turn-methods.md
          - docs/how-it-works/vehicle-methods.md
          - docs/how-it-works/visit-methods.md
          - docs/how-it-works/time-methods.md
          - docs/how-it-works/fleet-methods.md
          - docs/how-it-works/terrain-methods.md
      - The project:
          - docs/how-it-works/architecture.md
          - docs/how-it-works/building.md
          - docs/how-it-works/testing.md
  - Playground: playground/index.html
