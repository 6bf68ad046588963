package org.airgraph.gremlin;

import org.apache.tinkerpop.gremlin.structure.Graph;

/** Tells TinkerPop's tools what {@link GremlinGraph} cannot do; they assume it can do the rest. */
final class ReadOnlyFeatures implements Graph.Features {
  @Override
  public GraphFeatures graph() {
    return new OfGraph();
  }

  @Override
  public VertexFeatures vertex() {
    return new OfVertices();
  }

  @Override
  public EdgeFeatures edge() {
    return new OfEdges();
  }

  private static final class OfGraph implements GraphFeatures {
    @Override
    public boolean supportsComputer() {
      return false;
    }

    @Override
    public boolean supportsTransactions() {
      return false;
    }

    @Override
    public boolean supportsThreadedTransactions() {
      return false;
    }

    @Override
    public boolean supportsIoRead() {
      return false;
    }

    @Override
    public boolean supportsIoWrite() {
      return false;
    }

    @Override
    public VariableFeatures variables() {
      return new VariableFeatures() {
        @Override
        public boolean supportsVariables() {
          return false;
        }
      };
    }
  }

  private abstract static class OfElement implements ElementFeatures {
    @Override
    public boolean supportsAddProperty() {
      return false;
    }

    @Override
    public boolean supportsRemoveProperty() {
      return false;
    }

    @Override
    public boolean supportsNullPropertyValues() {
      return false;
    }

    @Override
    public boolean supportsUserSuppliedIds() {
      return false;
    }

    @Override
    public boolean supportsNumericIds() {
      return false;
    }

    @Override
    public boolean supportsUuidIds() {
      return false;
    }

    @Override
    public boolean supportsCustomIds() {
      return false;
    }

    @Override
    public boolean supportsAnyIds() {
      return false;
    }
  }

  private static final class OfVertices extends OfElement implements VertexFeatures {
    @Override
    public boolean supportsAddVertices() {
      return false;
    }

    @Override
    public boolean supportsRemoveVertices() {
      return false;
    }

    @Override
    public boolean supportsMultiProperties() {
      return false;
    }

    @Override
    public boolean supportsMetaProperties() {
      return false;
    }
  }

  private static final class OfEdges extends OfElement implements EdgeFeatures {
    @Override
    public boolean supportsAddEdges() {
      return false;
    }

    @Override
    public boolean supportsRemoveEdges() {
      return false;
    }
  }
}
